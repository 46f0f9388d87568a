// A version without a patch number admits any 0.8 compiler; the fix names one.
pragma solidity 0.8; //-
pragma solidity 0.8.39; //+

contract Operators {
    mapping(address => mapping(address => uint256)) public expiry;
    event Granted(address indexed holder, address indexed operator, uint256 until);

    function grant(address operator, uint256 until) external {
        require(operator != address(0), "zero");
        _set(operator, until);
    }

    function revoke(address operator) external {
        _set(operator, 0);
    }

    function mayAct(address holder, address operator) external view returns (bool) {
        return expiry[holder][operator] > block.timestamp;
    }

    function _set(address operator, uint256 until) private {
        expiry[msg.sender][operator] = until;
        emit Granted(msg.sender, operator, until);
    }
}
