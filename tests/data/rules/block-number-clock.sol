pragma solidity 0.8.30;

contract Savings {
    mapping(address => uint) since;
    mapping(address => uint) lastBlock;
    event Seen(uint height);

    function join() external payable {
        since[msg.sender] = block.number;
    }

    function leave() external {
        require(block.number > since[msg.sender] + 365 days / 12); //~ low
        payable(msg.sender).transfer(1 ether);
    }

    function spin() external payable {
        if (block.number % 10 == 0) payable(msg.sender).transfer(2 * msg.value); //~ low
    }

    // This limits calls to one a block, and measures no time.
    function poke() external {
        require(lastBlock[msg.sender] != block.number);
        lastBlock[msg.sender] = block.number;
    }

    // The number is only logged.
    function note() external {
        emit Seen(block.number);
    }
}
