pragma solidity 0.8.30;

contract Batch {
    mapping(address => uint) held;

    function tip(address payable[] calldata all) external payable {
        for (uint i; i < all.length; i++) all[i].transfer(msg.value); //~ medium
    }

    function buyMany(uint n) external payable {
        while (n-- > 0) {
            book();
        }
    }

    function book() private {
        held[msg.sender] += msg.value; //~ high
    }

    // The value is divided among the passes.
    function split(address[] calldata all) external payable {
        for (uint i; i < all.length; i++) held[all[i]] += msg.value / all.length;
    }

    // The sum is compared once, after the loop.
    function fund(uint[] calldata parts) external payable {
        uint sum;
        for (uint i; i < parts.length; i++) sum += parts[i];
        require(sum == msg.value);
        held[msg.sender] += sum;
    }
}
