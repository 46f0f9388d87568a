pragma solidity 0.8.30;

contract Keeper {
    address owner = msg.sender;
    address immutable registry = msg.sender;

    function fromCode() private view returns (address keeper) {
        address source = registry;
        assembly {
            extcodecopy(source, 0, 0, 32) keeper := mload(0)
        }
    }

    function pay() external { //~ low
        require(msg.sender == fromCode());
        payable(msg.sender).transfer(address(this).balance);
    }

    function run(address code) external { //~ low
        if (msg.sender != fromCode()) revert();
        (bool ok,) = code.delegatecall("");
        require(ok);
    }

    // The guard is a plain comparison.
    function sweep() external {
        require(msg.sender == owner);
        payable(msg.sender).transfer(address(this).balance);
    }

    // Nothing is paid, delegated or destroyed.
    function isKeeper() external view returns (bool) {
        return msg.sender == fromCode();
    }
}
