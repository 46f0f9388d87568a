// The modifier computes the caller check but does not enforce it before selfdestruct; the fix requires it.
pragma solidity 0.6.12;

contract Managed {
    address internal manager = msg.sender;

    modifier onlyManager() {
        _isManager(); //-
        require(_isManager(), "not manager"); //+
        _;
    }

    function _isManager() internal view returns (bool) {
        return msg.sender == manager;
    }

    function _retire(address payable heir) internal {
        selfdestruct(heir);
    }
}

contract PopUpStall is Managed {
    event Sold(address indexed buyer, uint256 paid);

    receive() external payable {
        emit Sold(msg.sender, msg.value);
    }

    function packUp() external onlyManager {
        _retire(msg.sender);
    }
}
